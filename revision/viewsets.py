"""What the viewsets of projects and memories share."""

from typing import Any, cast

from django.db.models import BigIntegerField
from rest_framework import serializers, viewsets
from rest_framework.response import Response

from revision.accounts.models import User


def number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT, **options)


def username(source: str) -> serializers.CharField:
    return serializers.CharField(source=f"{source}.username", read_only=True, allow_null=True, default=None)


class ViewSet(viewsets.GenericViewSet):
    """The base of the API's viewsets.

    Each declares an empty `queryset` for the schema, and finds its rows through `access`.
    """

    lookup_value_converter = "int"

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def given(self, serializer: type[serializers.Serializer], data: Any = None, **options: Any) -> dict[str, Any]:
        checked = serializer(data=self.request.data if data is None else data, **options)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def listed(self, rows: Any, serializer: Any = None, **context: Any) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(
            (serializer or self.get_serializer_class())(page, many=True, context=context).data
        )
