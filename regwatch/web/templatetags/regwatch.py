"""Tags and filters that any page may use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django import template
from django.core.paginator import Page
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, name: str, text: str, *args: Any) -> str:
    try:
        url = reverse(name, args=args)
    except NoReverseMatch:
        return ""
    if url == context.request.path:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, text)
    return format_html('<a href="{}">{}</a>', url, text)


@register.filter
def page_numbers(page: Page[Any]) -> Iterator[str | int]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)


@register.filter
def label_name(label: str) -> str:
    return "Other" if label == "none" else label.capitalize()


@register.filter
def badge(label: str) -> str:
    return format_html('<span class="badge {}">{}</span>', label, label_name(label))
