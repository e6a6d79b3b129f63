"""The assistant as the GM of Collision. `director.py` is the way in, and the words are in prompts/collision/solo/."""
