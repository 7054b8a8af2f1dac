"""Histories and statistics."""

from qorgan_client.http import Api


class AnalyticsApi(Api):
    pass
