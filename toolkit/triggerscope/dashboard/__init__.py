"""What the dashboard's pages share. A script in `app/` starts with `page = Page.begin(title)` and only lays out."""
