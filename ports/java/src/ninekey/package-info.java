/**
 * Predictive typing and contact search for phone keypads. Open a {@link ninekey.Pack}, create a
 * {@link ninekey.User} from it, and create a {@link ninekey.Session} for each text field.
 *
 * <p>Offsets and counts of text are in UTF-16 units. An unpaired surrogate in an argument is read
 * as U+FFFD. A null argument throws {@code NullPointerException}, and any other failure throws
 * {@link ninekey.NinekeyException} and changes nothing.
 */
package ninekey;
