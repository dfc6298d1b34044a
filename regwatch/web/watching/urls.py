from django.urls import path

from regwatch.web.watching import views

urlpatterns = [
    path("watch/", views.watch, name="watch"),
    path("watch/find/", views.find, name="find-acts"),
    path("watch/import/", views.import_watchlist, name="import-watchlist"),
    path("watch/check/", views.check_now, name="check-now"),
    path("watch/new-acts/", views.searches, name="new-acts"),
    path("watch/new-acts/<int:pk>/unfollow/", views.unfollow, name="unfollow"),
    path("acts/<int:pk>/unwatch/", views.unwatch, name="unwatch"),
]
