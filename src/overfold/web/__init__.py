"""The local web app: one module a page, each with its routes under ``/api/v1``."""
