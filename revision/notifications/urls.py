from django.urls import path

from revision.notifications import views

app_name = "notifications"
urlpatterns = [
    path("accounts/forgotten/", views.forgotten, name="forgotten"),
    path("accounts/mail/", views.mail, name="mail"),
    path("accounts/mail/digest/", views.set_digest, name="digest"),
    path("accounts/mail/remove/", views.remove_address, name="remove-address"),
    path("projects/<int:project_id>/webhook/", views.webhook, name="webhook"),
    path("projects/<int:project_id>/webhook/remove/", views.remove_webhook, name="remove-webhook"),
]
