"""The computer: files, settings documents, the data folder, cores, memory and worker processes."""
