from django.urls import path

from revision.checks import comparison, opinion_views, question_views, rewrite_views, sentence_views, views

UNDERLINE = "sentences/<int:sentence_id>/underlines/<int:number>"
QUESTIONS = "sentences/<int:sentence_id>/questions"

urlpatterns = [
    path("", views.home, name="home"),
    path("checks/", views.submit, name="submit"),
    path("checks/forget/", views.forget, name="forget"),
    path("checks/<uuid:check_id>/", views.show_check, name="check"),
    path("checks/<uuid:check_id>/second-opinion/", opinion_views.second_opinion, name="second-opinion"),
    path("checks/<uuid:check_id>/<int:version>/", views.poll, name="poll"),
    path("checks/<uuid:check_id>/<int:version>/more/", views.more_cards, name="more-cards"),
    path("checks/<uuid:check_id>/<int:version>/retry/", views.retry, name="retry"),
    path("checks/<uuid:check_id>/<int:version>/stop/", views.stop, name="stop"),
    path("sentences/<int:sentence_id>/table/", sentence_views.table, name="table"),
    path("sentences/<int:sentence_id>/restore/", sentence_views.restore, name="restore"),
    path(f"{UNDERLINE}/", sentence_views.underline, name="underline"),
    path(f"{UNDERLINE}/dismiss/", sentence_views.dismiss, name="dismiss"),
    path(f"{UNDERLINE}/rewrites/", rewrite_views.rewrites, {"kind": "rewrites"}, name="rewrites"),
    path(f"{UNDERLINE}/chat/", rewrite_views.rewrites, {"kind": "chat_rewrites"}, name="chat-rewrites"),
    path(f"{QUESTIONS}/<int:number>/", question_views.show, name="question"),
    path(f"{QUESTIONS}/<int:number>/clear/", question_views.clear, name="clear-question"),
    path(f"{QUESTIONS}/reopen/", question_views.reopen, name="reopen-questions"),
    path(f"{QUESTIONS}/translate/", question_views.translate_readings, name="translate-readings"),
    path("sentences/<int:sentence_id>/words/", rewrite_views.panel, name="rewrite-panel"),
    path("sentences/<int:sentence_id>/rewrites/", rewrite_views.rewrites, {"kind": "rewrites"}, name="rewrites"),
    path("sentences/<int:sentence_id>/chat/", rewrite_views.rewrites, {"kind": "chat_rewrites"}, name="chat-rewrites"),
    path("rewrites/<int:follow_up_id>/<int:place>/accept/", rewrite_views.accept, name="accept"),
    path("compare/", comparison.start, name="compare"),
    path("compare/<uuid:comparison>/", comparison.show, name="comparison"),
]
