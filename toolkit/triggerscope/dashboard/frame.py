"""What is around every page: the navigation, the style and the warehouse's session."""

from contextlib import ExitStack
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from triggerscope.dashboard import from_spark, links, text
from triggerscope.dashboard.reader import Reader, reading
from triggerscope.dashboard.server import Served
from triggerscope.errors import InputError
from triggerscope.warehouse import Warehouse, file

_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


def current_reader() -> Reader | None:
    """None while there is no warehouse."""
    return _reader.get()


def is_from_spark() -> bool:
    reader = current_reader()
    return reader is not None and reader.is_from_spark


def run() -> None:
    served = Served.current()
    has_data = file.exists(served.db)
    entries = links.pages()
    pages = {name: st.Page(links.script(name), title=entry.title, url_path=name) for name, entry in entries.items()}
    chosen = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(f"{chosen.title} · triggerscope", _ICON, layout="wide", initial_sidebar_state=200)
    st.html(Path(__file__).with_name("style.css"))
    if not has_data and chosen is not pages["data"]:
        st.switch_page(pages["data"])
    with st.sidebar, st.container(gap="xxsmall"):
        st.html('<p class="ts-brand">trigger<span>scope</span></p>')
        for name, page in pages.items():
            is_shut = not has_data and name != "data"
            icon = f":material/{entries[name].icon}:"
            st.page_link(page, icon=icon, query_params=links.with_filters(), width="stretch", disabled=is_shut)
    try:
        with ExitStack() as stack:
            reader = stack.enter_context(reading(Warehouse(served.db, served.settings_file))) if has_data else None
            stack.callback(_reader.reset, _reader.set(reader))
            chosen.run()
    except InputError as error:
        if from_spark.is_refusal(error):
            from_spark.say_what_stayed("The data for this page")
        else:
            text.alert(str(error), "error")


# Drawn here, since Streamlit fetches a named icon for the tab from another host.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="#2f7fc1"/>'
    '<path d="M18 5 9 18h6l-1 9 9-13h-6z" fill="#fff"/></svg>'
)
