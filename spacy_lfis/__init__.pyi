from .doc.axiom import Axiom as Axiom
from .doc.form import Entity as Entity
from .doc.form import Event as Event
from .doc.form import LogicalForm as LogicalForm
from .doc.form import Predicate as Predicate
from .doc.status_storage import Status as Status
from .entailment.entailment import Verdict as Verdict
from .entailment.entailment import entails as entails
from .errors import LfisError as LfisError
from .formats.forms.fol import to_fol as to_fol
from .formats.forms.json import from_json as from_json
from .formats.forms.json import to_json as to_json
from .formats.forms.prolog import to_prolog as to_prolog
from .formats.forms.senseval import from_senseval as from_senseval
from .formats.forms.tptp import to_tptp as to_tptp
from .formats.forms.xwn import to_xwn as to_xwn
from .formats.mentions.files import read as read
from .formats.tables import mention_table as mention_table
from .formats.tables import predicate_table as predicate_table
from .formats.tables import status_table as status_table
from .formats.viewer.html import to_html as to_html
from .glosses.axioms import gloss_axioms as gloss_axioms
from .pipelines import load as load
from .questions.answers import Answer as Answer
from .questions.answers import ask as ask
from .text.dialogue import dialogue as dialogue

__version__: str
