"""Optional content: which layers a viewer shows when it opens the file."""

from broadsheet.pdf.storage.objects import Dictionary, Value, resolve

EXPRESSION_DEPTH = 4


class Layers:
    def __init__(self, catalog: Dictionary) -> None:
        config = catalog.child("OCProperties").child("D")
        self._on_by_default = config.name("BaseState") != "OFF"
        self._states = {id(group): key == "ON" for key in ("ON", "OFF") for group in config.children(key)}

    def hides(self, layer: Dictionary) -> bool:
        """`layer` is a group, a membership dictionary, or empty."""
        if not layer:
            return False
        if "VE" in layer:
            return not self._holds(layer.value("VE"), EXPRESSION_DEPTH)
        if layer.name("Type") != "OCMD":
            return not self._is_on(layer)
        states = [self._is_on(group) for group in layer.children("OCGs")]
        hidden = {"AllOn": not all(states), "AnyOff": all(states), "AllOff": any(states)}
        return bool(states) and hidden.get(layer.name("P"), not any(states))

    def _is_on(self, group: Dictionary) -> bool:
        if group.child("Usage").child("View").name("ViewState") == "OFF":
            return False
        return self._states.get(id(group), self._on_by_default)

    def _holds(self, expression: Value, depth: int) -> bool:
        if isinstance(expression, Dictionary):
            return self._is_on(expression)
        if not isinstance(expression, list) or not expression or depth == 0:
            return True
        terms = (self._holds(resolve(term), depth - 1) for term in expression[1:32])
        return all(terms) if expression[0] == "And" else any(terms) if expression[0] == "Or" else not any(terms)
