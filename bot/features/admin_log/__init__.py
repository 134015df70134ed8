"""The log of what admins do, for any feature that lets them do something."""
