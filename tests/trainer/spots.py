from overfold.survey.catalogue import catalogue
from overfold.trainer.dealing import Source, find


def spot(kind, dealer, faces="bet"):
    return find(kind, Source(catalogue().find(), faces), dealer).table.dealt(dealer)
