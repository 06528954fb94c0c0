import zipai


def first_move(view: zipai.View) -> zipai.Action:
    return view.legal[0]
