"""The Celery side: an app, thin tasks and their schedule."""
