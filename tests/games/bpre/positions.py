MISSIONS = ["Compound Raid", "Two Lines", "Dead Air"]


def unit(kind, x, y, facing=0, **more):
    return {"kind": kind, "at": [x, y], "facing": facing, **more}
