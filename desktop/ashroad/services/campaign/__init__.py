"""Running the campaign that a file holds. (`services.campaigns` finds and opens the files.)"""
