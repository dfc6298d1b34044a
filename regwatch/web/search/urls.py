from django.urls import path

from regwatch.web.search.views import search

urlpatterns = [path("search/", search, name="search")]
