package ninekey;

/**
 * A contact, or any other item, which has names and no numbers. Each setter returns this object.
 */
public final class Contact {
    byte[][] names = {};
    byte[][] numbers = {};
    boolean isFavourite;
    int callScore;
    int weight;

    /** Creates a contact with no names or numbers. */
    public Contact() {}

    /** Sets the names, such as a full name, a nickname and a company. */
    public Contact setNames(String... names) {
        this.names = Arguments.encodeAll("names", names);
        return this;
    }

    /** Sets the phone numbers. National and international forms are separate entries. */
    public Contact setNumbers(String... numbers) {
        this.numbers = Arguments.encodeAll("numbers", numbers);
        return this;
    }

    /** Ranks the contact above others that match equally well. */
    public Contact setFavourite(boolean isFavourite) {
        this.isFavourite = isFavourite;
        return this;
    }

    /**
     * Restores calls from {@link Contacts#getCallScore}. The default, 0, keeps the current score.
     */
    public Contact setCallScore(int callScore) {
        this.callScore = callScore;
        return this;
    }

    /** Orders the items that have no calls, the greatest weight first. It is not negative. */
    public Contact setWeight(int weight) {
        this.weight = Arguments.requireNonNegative("weight", weight);
        return this;
    }
}
