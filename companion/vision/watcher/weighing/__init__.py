"""Evidence to throws: clues, the explanations that they speak for, and the verdict."""
