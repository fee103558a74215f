"""Each figure, defined once as Plotly's plain data: the page draws it, and ``plotly.io.show`` takes it."""
