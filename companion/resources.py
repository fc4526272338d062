"""Where the folders that ship with the package are: inside it in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

CALIBRATION = _SHIPPED / "calibration"
MODELS = _SHIPPED / "models"
TRAINING_DATA = _SHIPPED / "training_data"
TRANSLATIONS = _PACKAGE / "web" / "translations"
