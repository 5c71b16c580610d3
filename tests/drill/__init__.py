"""The fault drill: many games at once, while the service is damaged. See `make drill`."""
