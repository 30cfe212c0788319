"""How well a text survived its round trip."""
