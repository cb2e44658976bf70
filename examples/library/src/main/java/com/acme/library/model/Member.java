package com.acme.library.model;

import java.time.LocalDate;

public record Member(
    long id, String name, String email, Plan plan, int owedCents, LocalDate joined) {}
