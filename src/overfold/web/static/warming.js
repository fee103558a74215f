// Asking for the real page makes the server load its kernels; once it answers, show it.
await fetch(location.href);
location.reload();
