"""A GTK 3 window with one field of each purpose. `desktop.Client` describes its protocol."""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

FIELDS = {
    "entry": Gtk.Entry(),
    "view": Gtk.TextView(accepts_tab=False, height_request=60),
    "chat": Gtk.Entry(),
    "limited": Gtk.Entry(max_length=8),
    "email": Gtk.Entry(input_purpose=Gtk.InputPurpose.EMAIL),
    "url": Gtk.Entry(input_purpose=Gtk.InputPurpose.URL),
    "number": Gtk.Entry(input_purpose=Gtk.InputPurpose.NUMBER),
    "phone": Gtk.Entry(input_purpose=Gtk.InputPurpose.PHONE),
    "pin": Gtk.Entry(input_purpose=Gtk.InputPurpose.PIN, visibility=False),
    "password": Gtk.Entry(input_purpose=Gtk.InputPurpose.PASSWORD, visibility=False),
    "lower": Gtk.Entry(input_hints=Gtk.InputHints.LOWERCASE),
    "upper": Gtk.Entry(input_hints=Gtk.InputHints.UPPERCASE_CHARS),
    "other": Gtk.Entry(),  # last, so that the candidate window never covers it
}
preedits = dict.fromkeys(FIELDS, "")


def execute_command(*_):
    line = sys.stdin.readline()
    if not line:
        return Gtk.main_quit()
    command, name, *arguments = json.loads(line)
    field = FIELDS.get(name, button)
    reply = None
    if command == "focus":
        field.grab_focus()
    elif command == "select":
        field.select_region(*arguments)
    elif command == "copy":
        Gtk.Clipboard.get_default(window.get_display()).set_text(*arguments, -1)
    elif command == "get_text":
        reply = field.get_buffer().props.text
    elif command == "has_focus":
        reply = field.has_focus()
    elif command == "has_selection":
        reply = bool((field.get_buffer() if name == "view" else field).get_selection_bounds())
    elif command == "get_cursor":
        reply = field.get_position()
    elif command == "get_preedit":
        reply = preedits[name]
    elif command == "get_center":
        area = field.get_allocation()
        reply = [area.x + area.width // 2, area.y + area.height // 2]
    print(json.dumps(reply), flush=True)
    return True


button = Gtk.Button()
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
box.add(button)
for field_name, widget in FIELDS.items():
    box.add(widget)
    widget.connect("preedit-changed", lambda _, text, name: preedits.update({name: text}),
                   field_name)
FIELDS["chat"].connect("activate", lambda entry: entry.set_text(""))
window = Gtk.Window(title=sys.argv[1], default_width=400, decorated=False, child=box)
window.show_all()
# GTK's Wayland module ignores a focus change until it has received the compositor's globals.
Gtk.IMMulticontext().get_preedit_string()
window.get_display().sync()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_LOW, GLib.IO_IN | GLib.IO_HUP, execute_command)
Gtk.main()
