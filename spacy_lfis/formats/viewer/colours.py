"""The colour of each status, for the viewer and, through an entry point, for displaCy.

Tints of Okabe and Ito's sky blue, yellow and vermilion, which colour-blind readers tell apart.
"""

STATUS_COLOURS = {"old": "#9ad2f2", "mediated": "#f6ee8d", "new": "#eda670"}
