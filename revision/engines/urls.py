from django.urls import path

from revision.engines import views

urlpatterns = [
    path("", views.list_engines, name="engines"),
    path("add/<slug:kind>/new/", views.add_engine, name="add-engine"),
    path("<slug:name>/", views.edit_engine, name="edit-engine"),
    path("<slug:name>/test/", views.test_engine, name="test-engine"),
    path("<slug:name>/trial/", views.show_trial, name="engine-trial"),
    path("<slug:name>/remove/", views.remove_engine, name="remove-engine"),
]
