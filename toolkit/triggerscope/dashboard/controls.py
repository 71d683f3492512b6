"""Inputs whose value lives in the URL. Labels are our own words; options may be anyone's."""

from collections.abc import Mapping

import streamlit as st


def choose_many(name: str, label: str, options: Mapping[str, str], placeholder: str) -> list[str]:
    """`options` gives each value's label. A value in the URL that is not among them still counts."""
    chosen = list(dict.fromkeys(st.query_params.get_all(name)))
    labels = dict(options) | {value: value for value in chosen if value not in options}
    st.session_state[_key(name)] = chosen
    st.multiselect(
        label,
        list(labels),
        format_func=labels.__getitem__,
        key=_key(name),
        on_change=_to_url,
        args=(name,),
        placeholder=placeholder,
        label_visibility="collapsed",
        select_all=False,
    )
    return chosen


def choose_one(name: str, label: str, options: Mapping[str, str], default: str) -> str:
    chosen = st.query_params.get(name, default)
    st.session_state[_key(name)] = chosen = chosen if chosen in options else default
    st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        key=_key(name),
        on_change=_to_url,
        args=(name,),
        label_visibility="collapsed",
    )
    return chosen


def search(placeholder: str, name: str = "search") -> str:
    """In lower case, for `contains(lower(...), :search)`."""
    st.session_state[_key(name)] = text = st.query_params.get(name, "")
    st.text_input(
        "Search",
        key=_key(name),
        on_change=_to_url,
        args=(name,),
        placeholder=placeholder,
        label_visibility="collapsed",
        icon=":material/search:",
    )
    return text.strip().lower()


def switch(name: str, label: str) -> bool:
    st.session_state[_key(name)] = is_on = name in st.query_params
    st.toggle(label, key=_key(name), on_change=_to_url, args=(name,))
    return is_on


def _key(name: str) -> str:
    return f"url-{name}"


def _to_url(name: str) -> None:
    value = st.session_state[_key(name)]
    if value:
        st.query_params[name] = "1" if value is True else value
    else:
        st.query_params.pop(name, None)
