"""The fifth-edition base, E26 to E28: as much of the SRD 5.1 as a fight, a negotiation or a rite needs."""
