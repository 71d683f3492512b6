"""The dashboard. `triggerscope dashboard` serves it; every other script in this folder is a page."""

from triggerscope.dashboard import frame

frame.run()
