"""A bot that is a web service: how it is started, and which routes it has."""
