"""The book, the site and graph files. They show whatever a game or a graph hands them."""
