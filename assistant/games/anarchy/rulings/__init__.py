"""Who may make each move, and the rulings and answers in words."""
