"""What a teacher does with a trace: mark answers, explain mistakes, set questions."""
