"""The local web app. ``pages`` has a module for each page, with its routes under ``/api/v1``."""
