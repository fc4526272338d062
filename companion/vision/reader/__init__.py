"""The reader, which finds the dice in a picture and names their faces."""
