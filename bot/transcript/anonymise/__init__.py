"""Takes the names and contact details of the people in a chat out of what they wrote."""
