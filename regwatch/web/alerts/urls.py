from django.urls import path

from regwatch.web.alerts import mail, subscribing

urlpatterns = [
    path("alerts/", mail.mailbox, name="mailbox"),
    path("alerts/<int:pk>/", mail.email, name="email"),
    path("alerts/deliveries/", mail.deliveries, name="deliveries"),
    path("alerts/deliveries/resolve/", mail.resolve, name="resolve-emails"),
    path("alerts/subscriptions/", subscribing.subscriptions, name="subscriptions"),
    path("alerts/subscriptions/<int:pk>/", subscribing.subscription, name="subscription"),
    path("alerts/subscriptions/<int:pk>/switch/", subscribing.switch, name="switch-subscription"),
    path("unsubscribe/<slug:token>", subscribing.unsubscribe, name="unsubscribe"),
]
