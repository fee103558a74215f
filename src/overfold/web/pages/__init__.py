"""A folder for each page: its routes, the views that they fill, its templates, and in ``static`` its own scripts."""
