"""A finger on a phone's screen."""


def swipe(phone, start, across, down, inset=(12, 12)):
    """From so many pixels inside the top left corner of ``start``."""
    box, fingers = start.bounding_box(), phone.context.new_cdp_session(phone)
    for step in range(9):
        point = {"x": box["x"] + inset[0] + across * step / 8, "y": box["y"] + inset[1] + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
