"""A sentence table of coffee orders, since those are what real people have been recorded saying."""

from assistant.language.line import Cast
from assistant.language.sentences import Language, Sentence
from assistant.language.slots import Choice
from rules.core import Command

OPENING = "(brew|can I get|can I have|I want|get me|give me|I'd like|make me|may I have)"
AMOUNTS = ("", "a little bit of ", "a bit of ", "some ", "a lot of ", "lots of ")
CHOICES = {
    "coffeeDrink": [
        *("americano", "cappuccino", "coffee", "drip coffee", "espresso"),
        *("house coffee", "iced coffee", "iced mocha", "latte", "mocha"),
    ],
    "roast": ["light roast", "medium roast", "dark roast"],
    "size": ["small", "medium", "large", "eight ounce", "twelve ounce", "sixteen ounce", "twenty ounce"],
    "numberOfShots": ["single shot", "double shot", "triple shot"],
    "milkAmount": [
        amount + milk
        for amount in AMOUNTS
        for milk in ("milk", "skim milk", "whole milk", "soy milk", "almond milk", "cream")
    ],
    "sugarAmount": [amount + sugar for amount in AMOUNTS for sugar in ("sugar", "brown sugar", "sweetener")],
}


class Order(Command):
    slots: tuple[tuple[str, str], ...]


ORDER = Sentence(
    f"{OPENING} (a|an) [({{size}}|{{roast}}|{{numberOfShots}})+] {{coffeeDrink}} "
    "[with ({milkAmount} [and {sugarAmount}]|{sugarAmount} [and {milkAmount}])]",
    lambda **slots: Order(tuple(sorted(slots.items()))),
    "can I get a small latte with some brown sugar",
    "an order",
)
LANGUAGE = Language(
    {"orders": [ORDER]}, {slot: Choice({said: said for said in choices}) for slot, choices in CHOICES.items()}
)
NOBODY = Cast({"cast": ()})
