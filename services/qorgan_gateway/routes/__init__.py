"""One module a feature. See `app.create_app` for how each is found."""
