from overfold.survey.catalogue import catalogue
from overfold.trainer.dealing import Source, deal


def spot(kind, dealer, faces="bet", going_on=None):
    return deal(kind, Source(catalogue().find(), faces), dealer, going_on)
