"""The running service: settings, rights, storage."""
