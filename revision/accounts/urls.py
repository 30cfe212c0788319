from django.contrib.auth import views as auth
from django.urls import include, path, reverse_lazy

from revision.accounts import link_views, people, provider_views, views
from revision.accounts.forms import SignInForm

change_password = auth.PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url=reverse_lazy("account")
)

pages = [
    path("", views.account, name="account"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html", form_class=SignInForm), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", change_password, name="change-password"),
    path("join/<str:secret>/", views.join, name="join"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/", people.change, name="change-person"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
named_pages = [
    path("invitations/<str:kind>/<int:invitation_id>/withdraw/", people.withdraw, name="withdraw"),
    path("people/<int:user_id>/password-link/", people.password_link, name="password-link"),
    path("reset/<str:secret>/", link_views.reset, name="reset"),
    path("address/<str:secret>/", link_views.confirm_address, name="confirm-address"),
    path("oidc/", provider_views.leave, name="provider"),
    path("oidc/connect/", provider_views.connect, name="provider-connect"),
    path("oidc/callback/", provider_views.come_back, name="provider-return"),
]
urlpatterns = [path("accounts/", include(pages)), path("accounts/", include((named_pages, "accounts")))]
