module example.com/widgets
