"""What `coparse train` assumes of a language unless it is told otherwise."""

from coparse.settings import (
    CHINESE_BERT,
    MULTILINGUAL_BERT,
    ROBERTA,
    STUDENT_PROFILES,
    TINY,
    Branching,
    StudentSettings,
)
from coparse.text.languages import language_code

_ENCODERS = {"en": ROBERTA, "zh": CHINESE_BERT}
_WITH_RULES = ("en", "zh", "ja")
_HEAD_FINAL = "am az bn eu gu hi ja kk kn ko ky ml mn mr my ne pa si ta te tr ug ur uz"


def settings_for(
    language: str, profile: str, encoder: str | None, branching: Branching | None, device: str
) -> StudentSettings:
    code = language_code(language)
    base = STUDENT_PROFILES[profile]
    usual_encoder = TINY if base.encoder == TINY else _ENCODERS.get(code, MULTILINGUAL_BERT)
    return base.model_copy(
        update={
            "encoder": encoder or usual_encoder,
            "branching": branching or ("left" if code in _HEAD_FINAL.split() else "right"),
            "word_class_cues": code in _WITH_RULES,
            "rules": code if code in _WITH_RULES else base.rules,
            "device": device,
        }
    )
