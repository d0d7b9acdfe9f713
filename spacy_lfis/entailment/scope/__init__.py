"""From a flat form to a formula: ``reading`` finds its phrases, and ``placement`` their scope."""
