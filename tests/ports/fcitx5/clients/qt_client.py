"""A Qt 5 window with one field of each purpose. `desktop.Client` describes its protocol."""

import json
import sys

from PyQt5.QtCore import QEvent, QObject, QSocketNotifier, Qt
from PyQt5.QtWidgets import (QApplication, QLineEdit, QPlainTextEdit, QPushButton, QVBoxLayout,
                             QWidget)

application = QApplication(sys.argv[:1])
FIELDS = {
    "entry": QLineEdit(),
    "view": QPlainTextEdit(maximumHeight=60),
    "chat": QLineEdit(),
    "limited": QLineEdit(maxLength=8),
    "email": QLineEdit(inputMethodHints=Qt.ImhEmailCharactersOnly),
    "url": QLineEdit(inputMethodHints=Qt.ImhUrlCharactersOnly),
    "number": QLineEdit(inputMethodHints=Qt.ImhFormattedNumbersOnly),
    "phone": QLineEdit(inputMethodHints=Qt.ImhDialableCharactersOnly),
    "pin": QLineEdit(inputMethodHints=Qt.ImhDigitsOnly, echoMode=QLineEdit.Password),
    "password": QLineEdit(echoMode=QLineEdit.Password),
    "private": QLineEdit(inputMethodHints=Qt.ImhSensitiveData),
    "lower": QLineEdit(inputMethodHints=Qt.ImhLowercaseOnly),
    "upper": QLineEdit(inputMethodHints=Qt.ImhUppercaseOnly),
    "uncapitalized": QLineEdit(inputMethodHints=Qt.ImhNoAutoUppercase),
    "other": QLineEdit(),  # last, so that the candidate window never covers it
}
preedits = dict.fromkeys(FIELDS.values(), "")


class PreeditRecorder(QObject):
    def eventFilter(self, field, event):
        if event.type() == QEvent.InputMethod:
            preedits[field] = event.preeditString()
        return False


def execute_command():
    line = sys.stdin.readline()
    if not line:
        return application.quit()
    command, name, *arguments = json.loads(line)
    field = FIELDS.get(name, button)
    reply = None
    if command == "focus":
        field.setFocus()
    elif command == "select":
        field.setSelection(arguments[0], arguments[1] - arguments[0])
    elif command == "copy":
        application.clipboard().setText(*arguments)
    elif command == "get_text":
        reply = field.toPlainText() if name == "view" else field.text()
    elif command == "has_focus":
        reply = field.hasFocus()
    elif command == "has_selection":
        reply = field.textCursor().hasSelection() if name == "view" else field.hasSelectedText()
    elif command == "get_cursor":
        reply = field.cursorPosition()
    elif command == "get_preedit":
        reply = preedits[field]
    elif command == "get_center":
        reply = [field.geometry().center().x(), field.geometry().center().y()]
    print(json.dumps(reply), flush=True)


window = QWidget(windowTitle=sys.argv[1], minimumWidth=400)
layout = QVBoxLayout(window)
button = QPushButton()
layout.addWidget(button)
recorder = PreeditRecorder()
for widget in FIELDS.values():
    layout.addWidget(widget)
    widget.installEventFilter(recorder)
FIELDS["chat"].returnPressed.connect(FIELDS["chat"].clear)
window.move(0, 0)
window.show()
notifier = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
notifier.activated.connect(execute_command)
application.exec()
