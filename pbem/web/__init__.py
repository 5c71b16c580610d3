"""The site: an app factory and one blueprint an area. Views parse, call a service, answer."""
