"""What the recipes' config files share."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A table of settings, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)
