// The files beside an image that place it in a GIS.
import type { MapFormat } from '../engine/store/map-files.ts';
import { Projection, type View } from '../geo/view.ts';
import { writeOutput } from './output.ts';

const EARTH_METERS = 2 * Math.PI * 6_378_137;

const WEB_MERCATOR =
  'PROJCS["WGS 84 / Pseudo-Mercator",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],PARAMETER["central_meridian",0],PARAMETER["scale_factor",1],PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["metre",1],EXTENSION["PROJ4","+proj=merc +a=6378137 +b=6378137 +lat_ts=0 +lon_0=0 +x_0=0 +y_0=0 +k=1 +units=m +nadgrids=@null +wktext +no_defs"],AUTHORITY["EPSG","3857"]]';

/** ArcGIS's own spelling. It would read WEB_MERCATOR as Mercator on the ellipsoid, which is miles out. */
const ESRI_WEB_MERCATOR =
  'PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator_Auxiliary_Sphere"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],PARAMETER["Standard_Parallel_1",0.0],PARAMETER["Auxiliary_Sphere_Type",0.0],UNIT["Meter",1.0]]';

export const WORLD_FILE_ENDINGS: Partial<Record<MapFormat, string>> = {
  jpg: 'jgw',
  png: 'pgw',
  gif: 'gfw',
  webp: 'wld',
};

/** Returns the paths written. GDAL, and so QGIS, takes an image's projection only from its .aux.xml. */
export async function writeWorldFiles(image: string, format: MapFormat, view: View): Promise<string[]> {
  const { worldSize, left, top } = new Projection(view);
  const pixel = EARTH_METERS / worldSize;
  // A world file gives the middle of the first pixel, and GDAL its corner.
  const [west, north] = [left * pixel - EARTH_METERS / 2, EARTH_METERS / 2 - top * pixel];
  const stem = image.replace(/\.\w+$/, '');
  const files = {
    [`${stem}.${WORLD_FILE_ENDINGS[format]}`]: [pixel, 0, 0, -pixel, west + pixel / 2, north - pixel / 2].join('\n'),
    [`${stem}.prj`]: ESRI_WEB_MERCATOR,
    [`${image}.aux.xml`]: `<PAMDataset><SRS>${WEB_MERCATOR}</SRS><GeoTransform>${[west, pixel, 0, north, 0, -pixel]}</GeoTransform></PAMDataset>`,
  };
  for (const [path, text] of Object.entries(files)) await writeOutput(path, Buffer.from(`${text}\n`));
  return Object.keys(files);
}
