"""What the shipped classifier is compared with: keyword rules, and both papers' models."""

import re
from dataclasses import replace

from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from classifier import LABELS, Prediction
from classifier.config import COMBINED, FUSION, TUNED_FUSION, Chain, Layer
from classifier.text import key, tokens

RULES = {
    "none": r"\b(means|shall (not )?(apply|affect|mean|constitute|expire|enter into force)"
    r"|shall (not )?be (deemed|regarded|considered|treated|construed|without prejudice))\b",
    "permission": r"\b(need not|not (be )?(required|obliged) to|be exempt|shall not prevent)\b",
    "prohibition": r"\b((shall|must|may) (not|only)|no \w+ (shall|may)|prohibited|an offence if)\b",
    "right": r"\b(the right to|entitled to|shall enjoy|shall have access)\b",
    "power": r"\b(empowered|the power to|power is|may (by|require|direct|adopt|impose|provide"
    r"|authorise|exempt|revoke|suspend|order|make|allow|decide))\b",
    "obligation": r"\b(shall|must|is required to)\b",
}


def by_rules(text: str) -> Prediction:
    words = key(text)
    otherwise = "permission" if " may " in words else "none"
    label = next((label for label, rule in RULES.items() if re.search(rule, words)), otherwise)
    return Prediction(label, {other: float(other == label) for other in LABELS})


def on_tfidf(estimator, features: int | None = None):
    ngrams = TfidfVectorizer(
        tokenizer=tokens, token_pattern=None, ngram_range=(1, 3), min_df=2, sublinear_tf=True
    )
    return make_pipeline(ngrams, SelectKBest(chi2, k=features or "all"), estimator)


# Trees get the most telling n-grams only, or boosting takes an hour.
CLASSICAL = {
    "decision tree (entropy)": on_tfidf(
        DecisionTreeClassifier(criterion="entropy", min_samples_leaf=3, random_state=0), 2000
    ),
    "logistic regression": on_tfidf(LogisticRegression(C=30, max_iter=200)),
    "AdaBoost": on_tfidf(
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=3), n_estimators=100, random_state=0),
        2000,
    ),
    "random forest": on_tfidf(RandomForestClassifier(random_state=0), 2000),
    "gradient boosting": on_tfidf(
        GradientBoostingClassifier(learning_rate=0.2, max_features=0.1, random_state=0), 2000
    ),
    "SVM, Platt-scaled": on_tfidf(CalibratedClassifierCV(LinearSVC(), method="sigmoid", cv=3)),
}


def _single(name: str, *layers: Layer) -> Chain:
    return Chain(name, (("general", "legal"),), layers, dropout=0.15, word_dropout=0.03)


_CNN = Layer("cnn", 128, 0.1)
CHAINS = {
    "CNN": _single("cnn", _CNN),
    "LSTM": _single("lstm", Layer("lstm", 96)),
    "CNN-LSTM": _single("cnn-lstm", _CNN, Layer("lstm", 96)),
    "BiLSTM": _single("bilstm", Layer("bilstm", 96)),
    "combined BiLSTM": COMBINED,
    "fusion, as in the paper": replace(FUSION, name="paper"),
    "fusion, with pre-trained vectors": TUNED_FUSION,
}
