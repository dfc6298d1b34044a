"""The publishers' clients. They know nothing of Django; `contract` says what each must do."""
