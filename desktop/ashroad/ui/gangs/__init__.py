"""The Gangs screen and its dialogs."""
